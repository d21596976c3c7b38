from django.urls import path

from solitaire.views import accounts, advice, errors, pages, play, replays, stats, table

urlpatterns = [
    path("", table.table, name="table"),
    path("daily/", table.daily, name="daily"),
    path("won/<slug:key>/", table.won, name="won"),
    path("recover/", table.recover, name="recover"),
    path("move/", play.move, name="move"),
    path("deal/", play.deal, name="deal"),
    path("undo/", play.undo, name="undo"),
    path("redo/", play.redo, name="redo"),
    path("restart/", play.restart, name="restart"),
    path("choose/", play.choose, name="choose"),
    path("new/", play.new, name="new"),
    path("resume/", play.resume, name="resume"),
    path("clock/", play.clock, name="clock"),
    path("hint/", advice.hint, name="hint"),
    path("finish/", advice.finish, name="finish"),
    path("check/", advice.check, name="check"),
    path("winning-move/", advice.winning_move, name="winning-move"),
    path("rewind/", advice.rewind, name="rewind"),
    path("stats/", stats.stats, name="stats"),
    path("stats/history/", stats.history, name="history"),
    path("stats/records.csv", stats.download, name="download"),
    path("stats/reset/", stats.reset, name="reset-records"),
    path("replay/<slug:replay_key>/", replays.replay, name="replay"),
    path("account/", accounts.account, name="account"),
    path("account/sign-up/", accounts.sign_up, name="sign-up"),
    path("account/sign-in/", accounts.sign_in, name="sign-in"),
    path("account/sign-out/", accounts.sign_out, name="sign-out"),
    path("account/password/", accounts.change_password, name="change-password"),
    path("account/email/", accounts.change_email, name="change-email"),
    path("account/delete/", accounts.delete, name="delete-account"),
    path("account/reset/", accounts.request_reset, name="request-reset"),
    path("account/reset/<slug:uidb64>/<slug:token>/", accounts.reset, name="reset-password"),
    path("rules/", pages.rules, name="rules"),
    path("settings/", pages.settings, name="settings"),
    path("manifest.webmanifest", pages.manifest, name="manifest"),
    path("robots.txt", pages.robots),
    path("healthz", pages.health, name="health"),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
