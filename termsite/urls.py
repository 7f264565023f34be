from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.i18n import JavaScriptCatalog

urlpatterns = [
    path("admin/", admin.site.urls),
    path("catalogue.js", login_not_required(JavaScriptCatalog.as_view(packages=["review"])), name="javascript-catalog"),
    path("", include("review.urls")),
]
