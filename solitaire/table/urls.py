from django.urls import path

from . import advice, csrf, games, play, restore, review, spares, wins

urlpatterns = [
    path("play/", play.play, name="play"),
    path("play/restore/", restore.restore, name="restore"),
    path("move/", play.move, name="move"),
    path("deal/", play.control, {"word": "deal"}, name="deal"),
    path("undo/", play.control, {"word": "undo"}, name="undo"),
    path("redo/", play.control, {"word": "redo"}, name="redo"),
    path("restart/", play.control, {"word": "restart"}, name="restart"),
    path("choose/", play.choose, name="choose"),
    path("tips/", play.dismiss_tips, name="tips"),
    path("clock/", play.report_clock, name="clock"),
    path("hint/", advice.hint, name="hint"),
    path("finish/", advice.finish, name="finish"),
    path("check/", advice.check, name="check"),
    path("winning-move/", advice.winning_move, name="winning-move"),
    path("rewind/", advice.rewind, name="rewind"),
    path("play-on/", review.play_on, name="play-on"),
    path("", games.table, name="table"),
    path("daily/", games.daily, name="daily"),
    path("my-game/", games.my_game, name="my-game"),
    path("new/", games.new, name="new"),
    path("resume/", games.resume, name="resume"),
    path("spare/", spares.spare, name="spare"),
    path("won/<slug:key>/", wins.won, name="won"),
    path("recover/", csrf.recover, name="recover"),
]
