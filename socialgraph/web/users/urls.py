from django.contrib.auth.views import LogoutView
from django.urls import path

from socialgraph.web.access import Role
from socialgraph.web.navigation import NavItem
from socialgraph.web.users import oidc, views

urlpatterns = [
    path("sign-in/", views.SignIn.as_view(), name="sign_in"),
    path("sign-in/oidc/", oidc.start, name="oidc_start"),
    path("sign-in/oidc/callback/", oidc.finish, name="oidc_authentication_callback"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("password/", views.change_password, name="change_password"),
    path("users/", views.user_list, name="user_list"),
    path("users/add/", views.user_add, name="user_add"),
    path("users/<id:pk>/", views.user_edit, name="user_edit"),
]

NAV = [
    NavItem("Users", "user_list", Role.ADMIN, 80, menu="account"),
    NavItem("Change password", "change_password", Role.OPERATOR, 90, menu="account"),
]
