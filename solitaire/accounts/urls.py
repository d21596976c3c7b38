from django.urls import path

from . import resets, views

urlpatterns = [
    path("", views.account, name="account"),
    path("sign-up/", views.sign_up, name="sign-up"),
    path("sign-in/", views.sign_in, name="sign-in"),
    path("sign-out/", views.sign_out, name="sign-out"),
    path("password/", views.change_password, name="change-password"),
    path("email/", views.change_email, name="change-email"),
    path("delete/", views.delete, name="delete-account"),
    path("reset/", resets.request_reset, name="request-reset"),
    path("reset/<slug:uidb64>/<slug:token>/", resets.reset, name="reset-password"),
]
