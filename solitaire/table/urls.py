from django.urls import path

from . import catching_up, moves, opening, questions, restoring, spares, switching

urlpatterns = [
    path("play/", catching_up.play, name="play"),
    path("play/restore/", restoring.restore, name="restore"),
    path("move/", moves.move, name="move"),
    path("", opening.table, name="table"),
    path("daily/", opening.daily, name="daily"),
    path("won/<slug:key>/", opening.won, name="won"),
    path("recover/", opening.recover, name="recover"),
    path("deal/", moves.deal_reserve, name="deal"),
    path("undo/", moves.undo, name="undo"),
    path("redo/", moves.redo, name="redo"),
    path("restart/", moves.restart, name="restart"),
    path("choose/", moves.choose, name="choose"),
    path("tips/", moves.dismiss_tips, name="tips"),
    path("clock/", moves.report_clock, name="clock"),
    path("hint/", questions.hint, name="hint"),
    path("finish/", questions.finish, name="finish"),
    path("check/", questions.check, name="check"),
    path("winning-move/", questions.winning_move, name="winning-move"),
    path("rewind/", questions.rewind, name="rewind"),
    path("new/", switching.new, name="new"),
    path("spare/", spares.spare, name="spare"),
    path("resume/", switching.resume, name="resume"),
]
