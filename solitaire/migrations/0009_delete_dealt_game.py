from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("solitaire", "0008_carry_over_own_games")]
    operations = [migrations.DeleteModel(name="DealtGame")]
