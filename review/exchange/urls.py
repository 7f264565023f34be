from django.urls import path

from review.exchange import export_views, import_views

app_name = "exchange"

EXPORT = "projects/<int:project_id>/export/"
IMPORTS = "projects/<int:project_id>/imports/"

urlpatterns = [
    path(EXPORT, export_views.index, name="index"),
    path(f"{EXPORT}summary/", export_views.summary, name="summary"),
    path(f"{EXPORT}termbase/", export_views.export, name="export"),
    path(f"{EXPORT}accepted.csv", export_views.accepted, name="accepted"),
    path(IMPORTS, import_views.imports, name="imports"),
    path(f"{IMPORTS}<int:import_id>/", import_views.one_import, name="import"),
    path(f"{IMPORTS}<int:import_id>/missing.csv", import_views.missing, name="missing"),
    path(f"{IMPORTS}<int:import_id>/discard/", import_views.discard, name="discard"),
]
