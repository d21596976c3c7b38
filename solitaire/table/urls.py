from django.urls import path

from . import catching_up, opening, play, spares, switching

urlpatterns = [
    path("play/", catching_up.play, name="play"),
    path("move/", play.move, name="move"),
    path("", opening.table, name="table"),
    path("daily/", opening.daily, name="daily"),
    path("won/<slug:key>/", opening.won, name="won"),
    path("recover/", opening.recover, name="recover"),
    path("deal/", play.deal, name="deal"),
    path("undo/", play.undo, name="undo"),
    path("redo/", play.redo, name="redo"),
    path("restart/", play.restart, name="restart"),
    path("choose/", play.choose, name="choose"),
    path("tips/", play.dismiss_tips, name="tips"),
    path("clock/", play.report_clock, name="clock"),
    path("hint/", play.hint, name="hint"),
    path("finish/", play.finish, name="finish"),
    path("check/", play.check, name="check"),
    path("winning-move/", play.winning_move, name="winning-move"),
    path("rewind/", play.rewind, name="rewind"),
    path("new/", switching.new, name="new"),
    path("spare/", spares.spare, name="spare"),
    path("resume/", switching.resume, name="resume"),
]
