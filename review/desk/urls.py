from django.urls import path

from review.desk import looking, page, working

app_name = "desk"
urlpatterns = [
    path("projects/<int:project_id>/desk/", page.index, name="index"),
    path("projects/<int:project_id>/desk/save/", working.save, name="save"),
    path("projects/<int:project_id>/desk/queue/", working.queue, name="queue"),
    path("projects/<int:project_id>/desk/pulse/", working.pulse, name="pulse"),
    path("projects/<int:project_id>/desk/cards/", looking.cards, name="cards"),
    path("projects/<int:project_id>/desk/lines/", looking.lines, name="lines"),
    path("projects/<int:project_id>/desk/document/", looking.document, name="document"),
    path("projects/<int:project_id>/desk/search/", looking.search, name="search"),
    path("projects/<int:project_id>/desk/measures/", looking.measures, name="measures"),
    path("projects/<int:project_id>/desk/history/", looking.history, name="history"),
    path("projects/<int:project_id>/desk/entry/", looking.entry, name="entry"),
]
