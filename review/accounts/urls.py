from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.urls import path
from django.views.i18n import set_language

from review.accounts import entry_views, member_views, user_views

app_name = "accounts"
MEMBERS = "projects/<int:project_id>/members/"
urlpatterns = [
    path("login/", entry_views.LoginView.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("language/", login_not_required(set_language), name="language"),
    path("setup/<token>/", entry_views.create_first_admin, name="first_admin"),
    path("join/<token>/", entry_views.accept_invitation, name="invitation"),
    path("reset/<uidb64>/<token>/", entry_views.PasswordResetView.as_view(), name="password_reset"),
    path("password/", user_views.PasswordChangeView.as_view(), name="password_change"),
    path("users/", user_views.users, name="users"),
    path("users/<int:user_id>/", user_views.change_user, name="change_user"),
    path("users/<int:user_id>/reset/", user_views.make_reset_link, name="reset_link"),
    path("users/invitations/", user_views.invite_user, name="invite_user"),
    path("users/invitations/<int:invitation_id>/", user_views.revoke_user_invitation, name="revoke_user_invitation"),
    path(MEMBERS, member_views.members, name="members"),
    path(MEMBERS + "add/", member_views.add_member, name="add_member"),
    path(MEMBERS + "<int:membership_id>/", member_views.change_member, name="change_member"),
    path(MEMBERS + "invitations/", member_views.invite_member, name="invite_member"),
    path(
        MEMBERS + "invitations/<int:invitation_id>/",
        member_views.revoke_member_invitation,
        name="revoke_member_invitation",
    ),
]
