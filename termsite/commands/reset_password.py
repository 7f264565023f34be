from pathlib import Path

import click
from django.core.exceptions import ValidationError
from django.db import connection

from termsite.commands.installation import data_dir_option, open_installation


@click.command()
@click.argument("username", required=False)
@data_dir_option
def command(username: str | None, data_dir: Path | None) -> None:
    """Set a new password for USERNAME, and lift any lock on the account. A lone admin needs no USERNAME."""
    open_installation(data_dir)

    from axes.utils import reset as forget_failed_logins
    from django.contrib.auth.models import User
    from django.contrib.auth.password_validation import validate_password

    from review.accounts.forms import find_account

    if User._meta.db_table not in connection.introspection.table_names() or not User.objects.exists():
        raise click.ClickException("This installation has no account yet. Check --data-dir, or run `termsite serve`.")
    admins = User.objects.filter(is_superuser=True).order_by("username")
    user = find_account(username) if username else admins[0] if len(admins) == 1 else None
    if user is None:
        raise click.ClickException(f"Name one account. The admins are: {', '.join(map(str, admins))}.")

    password = click.prompt(f"New password for {user}", hide_input=True, confirmation_prompt=True)
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise click.ClickException(" ".join(error.messages)) from error
    user.set_password(password)
    user.is_active = True
    user.save()
    forget_failed_logins(username=user.username)
    click.echo(f"{user} can log in with the new password.")
