from tests.kit.post import Post
from tests.league.kit import tiny

PATIENT = {"turn": "P60D", "guess": "P60D"}


def letters(league, name):
    return [mail for mail in Post(league.club).to(league[name].member) if mail.subject.startswith("Winter Cup")
            and "S1" not in mail.subject]  # fmt: skip


def words(mail):
    return " ".join(mail.text.split())


def test_a_season_writes_at_its_start_each_week_and_at_its_end_in_the_readers_language(found):
    league = found("Ada Bea Cy Dan", stages=[tiny(clock=PATIENT)], division_size=2, promote=1, mail=True)
    league["Cy"].ok("PATCH", "/me", {"language": "fr", "timezone": "Paris"})
    league.start()
    league.win(league.table_of("Ada", "Bea"), "Ada")
    league.wait(days=7)
    league.win(league.table_of("Cy", "Dan"), "Cy")

    start, week, end = letters(league, "Bea")
    assert "You are in division 1 of 2." in words(start) and "1 game of Hidden Number" in words(start)
    assert "You are in place 2 of 2 in division 1, with 1 point after 1 game." in words(week)
    assert "1 1 1 2 Ada 2 ↓ 1 0 1 Bea ◂" in words(week)
    assert "Ada wins the season." in words(end) and "You go down to division 2." in words(end)
    french = words(letters(league, "Cy")[-1])
    assert "Vous avez gagné votre montée en division 1." in french and "18 janv. 2027 à 13:00 (Paris)" in french
    assert len(letters(league, "Olga")) == 3


def test_after_a_month_down_there_is_one_weekly_letter_and_not_four(found):
    league = found("Ada Bea", stages=[tiny(clock=PATIENT)], mail=True).start()

    league.club.outage(days=30)
    league.club.settle()

    assert [mail.subject for mail in letters(league, "Ada")][1:] == ["Winter Cup: this week's standings"]


def test_a_league_that_has_gone_quiet_tells_its_organiser_once(found):
    league = found("Ada Bea", mail=True).start()
    league.leave("Bea")

    for _ in range(3):
        league.wait(days=7)

    assert [mail.subject for mail in letters(league, "Olga")][2:] == ["Winter Cup: the next season is postponed"]


def test_those_at_a_table_are_told_why_its_result_changed(found):
    league = found("Ada Bea", mail=True).start()

    league.void(league.tables()[0], "Wrong <b>options</b>")
    league.club.settle()

    (mail,) = [mail for mail in letters(league, "Ada") if "changed" in mail.subject]
    assert "Olga has voided table 1 of season 1. The reason given: “Wrong <b>options</b>”" in words(mail)
    assert "<b>options" not in mail.html


def test_standings_works_by_mail_in_a_league_game_and_in_any_other(found):
    league = found("Ada Bea", games=2, max_concurrent=1, mail=True).start()
    league.win(league.tables("playing")[0], "Bea")
    post, ada, cy = Post(league.club), league["Ada"].member, league["Cy"].member
    (table,) = league.tables("playing")
    mover = league[league.seated(table)[0]].member

    post.reply([mail for mail in post.to(mover) if "S1 #2" in mail.subject][-1], "Standings")
    league.club.settle()

    assert "Winter Cup, season 1, division 1 Played Won Points Name 1 1 1 2 Bea" in words(post.last(mover))
    friendly = league.club.start(ada, cy)
    assert "Ada ◂" in league.club.play(friendly, ada, "classement")
    assert league.club.play(friendly, cy, "standings") == "You are not in a league."


def test_standings_also_works_in_reply_to_a_leagues_letter(found):
    league = found("Ada Bea", mail=True).start()
    league.play_out("Bea Ada")
    post = Post(league.club)

    post.reply(letters(league, "Ada")[-1], "standings")
    league.club.settle()

    assert "1 1 1 2 Bea 2 1 0 1 Ada ◂ The season ended on" in words(post.last(league["Ada"].member))


def test_webhooks_and_the_feed_get_a_seasons_start_its_weeks_and_its_end(found):
    league = found("Ada Bea", stages=[tiny(clock=PATIENT)]).start()
    league.wait(days=7)
    league.play_out("Bea Ada")

    news = [item for item in league["Ada"].get("/me/feed")["items"] if item["type"].startswith("league.")]

    assert [item["type"] for item in news] == ["league.season_started", "league.standings", "league.season_ended"]
    assert news[-1]["data"]["standings"] == league.season()["standings"]
    assert news[-1]["data"]["text"] == "Season 1 is over.\nBea wins the season.\nDivision 1: 1. Bea (2), 2. Ada (1)"
