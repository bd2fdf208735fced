from games.pages import account, daily, deals, home, leaderboards, play, profiles, rooms, rules

urlpatterns = [
    pattern
    for pages in (home, rooms, play, rules, deals, daily, leaderboards, profiles, account)
    for pattern in pages.urlpatterns
]
