from django.urls import path

from . import views

urlpatterns = [
    path("", views.first_unsolved, name="puzzles"),
    path("<int:number>/", views.puzzle, name="puzzle"),
]
