from django.contrib.auth import password_validation
from django.utils.translation import gettext


class SimilarityValidator(password_validation.UserAttributeSimilarityValidator):
    """Django's sentence has a blank for the field, which breaks its grammar in translation."""

    def get_error_message(self) -> str:
        return gettext("That password is too like your name or email address.")
