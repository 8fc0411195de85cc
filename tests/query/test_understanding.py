"""Short messages, and the first line of the reply to each."""

import pytest

READINGS = """
nolan => directed by Christopher Nolan
tarentino => directed by Quentin Tarantino
the coen brothers => directed by Joel Coen
with tom hanks => starring Tom Hanks
starring brad pit => starring Brad Pitt
leo dicaprio => Leonardo DiCaprio
deniro and pacino => Robert De Niro · Al Pacino
nolan or fincher => directed by Christopher Nolan or directed by David Fincher
fincher's best => directed by David Fincher · best first
comedy without tom hanks => Comedy · not Tom Hanks
by the director of arrival => directed by Denis Villeneuve
an old man => "an old man"
like Alien => like Alien (1979)
I loved Alien, what else? => like Alien (1979)
like Heat and Collateral => like Heat (1995) and Collateral (2004)
alien meets heat => like Alien (1979) and Heat (1995)
like Alien but funny => like Alien (1979) · "funny"
like heat 1986 => like Heat (1986)
like inceptoin but shorter => like Inception (2010) · under 148 min
like Before Sunrise from the 90s => like Before Sunrise (1995) · 1990–99
like no country for old men, no horror => like No Country for Old Men (2007) · no Horror
tense sci-fi like alien, from the 80s => like Alien (1979) · Sci-Fi · 1980–89 · "tense sci-fi"
i'd like a comedy => Comedy
i like westerns => Western
show me 5 commedies => Comedy
90's romcoms => 1990–99 · Romantic comedy
no romcoms => no Romantic comedy
horror, comedy or sci-fi => Horror or Comedy or Sci-Fi
no horror, war or romance => no Horror · no War · no Romance
no horror and funny => no Horror · "funny"
anything but horror => no Horror
i hate horror => no Horror
something for my 6 year old => for age 6
live action => no Animation
not live action => Animation
like alien, before 2009 => like Alien (1979) · before 2009
like alien and 1917 => like Alien (1979) and 1917 (2019)
westerns 1917 => Western · 1917
1917 no horror => 1917 (2019) · no Horror
i am bored, under 2 hours => under 120 min
like heat and the thing => like Heat (1995) and The Thing (1982)
family under 2 hours => Family · under 120 min
big under 2 hours => Big (1988) · under 120 min
like heat since 2010 => like Heat (1995) · since 2010
war 1998 => War · 1998
early 2000s => 2000–04
the eighties and nineties => 1980–89 or 1990–99
1970-75 => 1970–75
between 1990 and 2005 => 1990–2005
after 2015 => after 2015
2015+ => since 2015
pre-1960 => before 1960
nothing after 1999 => until 1999
after 1980 and before 1990 => after 1980 · before 1990
under 2 hours => under 120 min
less than 1.5 hours => under 90 min
under an hour and a half => under 90 min
under two and a half hours => under 150 min
< 100 min => under 100 min
1h30 or less => at most 90 min
no longer than 1 hour 45 minutes => at most 105 min
at least 2 hours long => at least 120 min
90-120 minutes => 90–120 min
between 1 and 2 hours => 60–120 min
not too long => under 120 min
imdb 7.5+ => at least 3.75 stars
4 stars and up => at least 4 stars
korean => Korean
in french => in French
french or spanish => French or Spanish
made in france => French
not in english => not in English
hidden gems on my watchlist => hidden gems · on your watchlist
slow burn with a great score => "slow burn with a great score"
something that will make me cry => "something that will make me cry"
scary but not too gory => "scary" · not "gory"
a film about war => "a film about war"
set in the 80s => "set in the 80s"
recommend me something => For you
what should I watch tonight? => For you
surprise me => For you
something I haven't seen yet => For you
westerns and musicals => Western or Musical
korean thrillers => Korean · Thriller
Any good westerns? Hm! => Western
I'm up for anything, really => For you
I can't stand westerns => no Western
my partner hates sci-fi and I hate romcoms, what is there => no Sci-Fi · no Romantic comedy
horror isn't my thing => no Horror
I don't mind subtitles => For you
war or western, can be a comedy too => War or Western
films like Arrival, or similar to that => like Arrival (2016)
I liked Alien but not Aliens => like Alien (1979) · not Aliens (1986)
thrillers, no creatures => Thriller · not "creatures"
I liked Alien, Heat, Taken, Thief and Psycho => like Alien (1979), Heat (1995), Taken (2008) and 2 more
"""
CASES = [line.split(" => ") for line in READINGS.strip().splitlines()]


@pytest.mark.parametrize(("message", "understood"), CASES)
def test_what_is_understood(talk, message, understood):
    assert talk.ask(message).understood == understood


@pytest.mark.parametrize("message", [message for message, _ in CASES])
def test_a_request_can_be_written_back_as_a_message(talk, message):
    answer = talk.ask(message)
    assert talk.ask(answer.request.text(talk.catalogue)).understood == answer.understood


@pytest.mark.parametrize(
    ("message", "note"),
    [
        ("qwzxv", "Nothing in the library matches that."),
        ("lorem ipsum dolor", "Nothing in the library matches that."),
        ("?!", "Nothing in the library matches that."),
        ("like Zardoz", 'The library has no film called "Zardoz".'),
        ("directed by Varda", 'The library has no one called "Varda".'),
        ("more like 3", "There is no such list to go on from."),
        ("go on", "There is no such list to go on from."),
        ("alien " * 1000, "That is too long to search for; keep it under 5,000 characters."),
    ],
    ids=lambda text: text[:20],
)
def test_nonsense_lists_no_films(talk, message, note):
    answer = talk.ask(message)
    assert (answer.request, answer.films, answer.notes) == (None, [], [note])


def test_nonsense_offers_the_nearest_title(talk):
    assert talk.ask("insepshun").offers == ["surprise me"]
    assert talk.ask("insepshon").offers == ["Inception (2010)"]


def test_what_the_library_cannot_know_is_pointed_out(talk):
    answer = talk.ask("comedy on netflix")
    assert (answer.understood, answer.notes) == ("Comedy", ["The library does not know what is streaming or showing."])
    answer = talk.ask("music by al pacino")
    assert answer.request.filters == ()
    assert "composers" in answer.notes[0]


@pytest.mark.parametrize(("message", "count"), [("give me 3 dramas", 3), ("top two westerns", 2), ("dramas", None)])
def test_a_count_sets_how_many_are_listed(talk, message, count):
    answer = talk.ask(message)
    assert (answer.request.count, len(answer.films)) == (count, count or 10)
