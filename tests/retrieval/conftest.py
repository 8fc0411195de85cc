"""A small library of real films, with model-written reviews, among a few hundred dull made-up ones."""

import itertools

import numpy as np
import pytest

from filmkin_core.catalogue import Catalogue, Film
from filmkin_core.clustering.fit import fit_clusters
from filmkin_core.library import History, Library, Opinions
from filmkin_core.model.search import fit_search
from filmkin_core.recommender.fit import fit_recommender
from filmkin_core.request import Asker
from filmkin_core.text.corpus import Corpus

# title; year; genres; directors; writers; cast; keywords; countries; languages; runtime; thousands of votes
FILMS = """
Alien; 1979; Horror|Sci-Fi; Ridley Scott; Dan O'Bannon; Sigourney Weaver; creature; UK; English; 117; 1000
Aliens; 1986; Action|Horror|Sci-Fi; James Cameron; Dan O'Bannon; Sigourney Weaver; creature; USA; English; 137; 800
The Thing; 1982; Horror|Sci-Fi; John Carpenter; Bill Lancaster; Kurt Russell; creature; USA; English; 109; 500
Galaxy Quest; 1999; Comedy|Sci-Fi; Dean Parisot; David Howard; Sigourney Weaver; ; USA; English; 102; 180
Dune; 1984; Sci-Fi; David Lynch; David Lynch; Kyle MacLachlan; ; USA; English; 137; 180
Dune; 2021; Sci-Fi; Denis Villeneuve; Jon Spaihts; Timothée Chalamet; ; USA; English; 155; 900
Arrival; 2016; Drama|Sci-Fi; Denis Villeneuve; Eric Heisserer; Amy Adams; ; USA; English; 116; 800
Inception; 2010; Action|Sci-Fi; Christopher Nolan; ; Leonardo DiCaprio; heist; USA|UK; English|French; 148; 2600
The Dark Knight; 2008; Action|Crime; Christopher Nolan; Jonathan Nolan; Christian Bale; ; USA|UK; English; 152; 2900
Heat; 1995; Crime|Thriller; Michael Mann; Michael Mann; Al Pacino|Robert De Niro; heist; USA; English; 170; 700
Heat; 1986; Action|Crime; Dick Richards; William Goldman; Burt Reynolds; ; USA; English; 101; 3
Collateral; 2004; Crime|Thriller; Michael Mann; Stuart Beattie; Tom Cruise; ; USA; English; 120; 450
Thief; 1981; Crime|Thriller; Michael Mann; Michael Mann; James Caan; heist; USA; English; 123; 45
Heist; 2001; Crime; David Mamet; David Mamet; Gene Hackman; heist; USA; English; 109; 40
The Godfather; 1972; Crime|Drama; Francis Ford Coppola; Mario Puzo; Al Pacino; ; USA; English|Italian; 175; 2000
The Godfather Part II; 1974; Crime|Drama; Francis Ford Coppola; ; Al Pacino|Robert De Niro; ; USA; English; 202; 1400
Se7en; 1995; Crime|Thriller; David Fincher; Andrew Kevin Walker; Brad Pitt; ; USA; English; 127; 1900
No Country for Old Men; 2007; Crime|Thriller; Joel Coen; Joel Coen; Josh Brolin; ; USA; English; 122; 1100
Psycho; 1960; Horror|Thriller; Alfred Hitchcock; Joseph Stefano; Janet Leigh; ; USA; English; 109; 740
Hitchcock; 2012; Biography; Sacha Gervasi; John J. McLaughlin; Anthony Hopkins; ; USA; English; 98; 80
Amélie; 2001; Comedy|Romance; Jean-Pierre Jeunet; ; Audrey Tautou; ; France; French|English; 122; 800
Rififi; 1955; Crime|Thriller; Jules Dassin; Jules Dassin; Jean Servais; heist; France; French; 118; 38
Taken; 2008; Action|Thriller; Pierre Morel; Luc Besson; Liam Neeson; ; France|USA; English|French; 90; 650
Parasite; 2019; Drama|Thriller; Bong Joon Ho; Bong Joon Ho; Song Kang-ho; ; South Korea; Korean|English; 132; 1000
[REC]; 2007; Horror; Jaume Balagueró; Paco Plaza; Manuela Velasco; ; Spain; Spanish; 78; 200
WALL·E; 2008; Animation|Family|Sci-Fi; Andrew Stanton; Andrew Stanton; Ben Burtt; ; USA; English; 98; 1200
Up; 2009; Animation|Comedy|Family; Pete Docter; Bob Peterson; Edward Asner; ; USA; English; 96; 1100
Spider-Man; 2002; Action; Sam Raimi; David Koepp; Tobey Maguire; ; USA; English; 121; 900
1917; 2019; Drama|War; Sam Mendes; Sam Mendes; George MacKay; ; UK; English; 119; 700
War; 2007; Action; Philip G. Atwell; Lee Anthony Smith; Jet Li; ; USA; English; 103; 95
More; 1969; Drama; Barbet Schroeder; Paul Gégauff; Mimsy Farmer; ; France; English; 112; 3
Big; 1988; Comedy; Penny Marshall; Gary Ross; Tom Hanks; ; USA; English; 104; 240
Cast Away; 2000; Drama; Robert Zemeckis; William Broyles Jr.; Tom Hanks; ; USA; English; 143; 650
Adaptation.; 2002; Comedy|Drama; Spike Jonze; Charlie Kaufman; Nicolas Cage; ; USA; English; 115; 200
The Right Stuff; 1983; Drama; Philip Kaufman; Philip Kaufman; Gary Oldman; ; USA; English; 193; 65
Before Sunrise; 1995; Drama|Romance; Richard Linklater; Kim Krizan; Ethan Hawke; ; USA; English; 101; 350
Reservoir Dogs; 1992; Crime; Quentin Tarantino; Quentin Tarantino; Harvey Keitel; ; USA; English; 99; 1100
Star Wars: A New Hope; 1977; Sci-Fi; George Lucas; George Lucas; Mark Hamill; ; USA; English; 121; 1400
Star Wars: The Last Jedi; 2017; Sci-Fi; Rian Johnson; Rian Johnson; Mark Hamill; ; USA; English; 152; 1500
"""
OVERVIEWS = {
    "Cast Away": "A man is stranded on an island.",
    "Up": "An old man flies his house to a land of talking dogs.",
}
REVIEWS = {
    "Alien": ["A slow burn, tense from the first frame.", "The score is eerie."],
    "Aliens": ["Tense and violent.", "Brutal, bloody action."],
    "The Thing": ["A slow burn of dread with a great score.", "Unbearably tense."],
    "Galaxy Quest": ["So funny.", "A hilarious send-up."],
    "Arrival": ["I cried at the end.", "It left me in tears."],
    "Up": ["The opening made me cry.", "Funny and heartbreaking."],
    "Psycho": ["It is not funny, and you will never cry."],
    "Se7en": ["Violent and brutal.", "Bloody awful violence."],
    "Reservoir Dogs": ["Reservoir Dogs is all talk.", "I never tire of Reservoir Dogs."],
}


def real_films():
    for row in FILMS.strip().splitlines():
        title, year, *lists, runtime, votes = (cell.strip() for cell in row.split(";"))
        yield Film(0, title, "", int(year), *lists, int(runtime), int(votes) * 1000, 4.0, OVERVIEWS.get(title, ""))


def dull_films():
    genres = itertools.cycle(["Drama", "Comedy", "Western", "Drama|War", "Documentary"])
    for n in range(300):
        facts = {"directors": f"Director D{n % 40}", "countries": "USA", "languages": "English", "votes": 100 + n}
        known = {"year": 1930 + n % 90, "runtime": 70 + n % 80, "average": 2 + n % 20 / 10} if n % 10 else {}
        yield Film(0, f"Programmer Q{n}", genres=next(genres), overview="Locals quarrel.", **facts, **known)


def library_of(films, reviews=REVIEWS):
    films = [film._replace(id=n) for n, film in enumerate(films, 1)]
    written = [(row, text) for row, film in enumerate(films) for text in reviews.get(film.title, [])]
    corpus = Corpus.of([text for _, text in written] + [film.overview for film in films])
    each, rows = np.arange(len(written), dtype=np.int32), np.array([row for row, _ in written], np.int32)
    opinions = Opinions(each + 1, each, rows, np.full(len(each), 4, np.float32), each, each)
    return Library(Catalogue.of(films), opinions, corpus.part(0, len(each)), corpus.part(len(each), len(corpus)))


class Talk:
    """A conversation with someone who prefers the best known."""

    def __init__(self, search, history=None, **asker):
        self.search, self.catalogue, self.last = search, search.titles.catalogue, None
        consensus = np.nan_to_num(self.catalogue.average, nan=3)
        self.asker = Asker(self.rank, history or History(), consensus, **asker)

    def __repr__(self):
        return "Talk"

    def rank(self, films, limit, relevance):
        films = np.arange(len(self.catalogue)) if films is None else films
        merit = np.log1p(self.catalogue.popularity[films]) / 100 + (0 if relevance is None else relevance)
        ranked, history = films[np.argsort(-merit, kind="stable")], self.asker.history
        return ranked[~np.isin(ranked, [*history.film, *history.hidden])][:limit]

    def ask(self, text, limit=10):
        self.last = None
        return self.then(text, limit)

    def then(self, text, limit=10):
        self.last = self.search.answer(text, self.asker, self.last, limit)
        return self.last

    def titles(self, text, limit=10):
        return [self.catalogue.titles[film] for film in self.ask(text, limit).films]

    def rows(self, *titles):
        return np.array([self.catalogue.titles.index(title) for title in titles], np.int32)


@pytest.fixture(scope="session")
def search_of():
    def fitted(films, reviews=REVIEWS):
        library = library_of(films, reviews)
        return fit_search(library, fit_recommender(library, fit_clusters(library)).prediction.store)

    return fitted


@pytest.fixture(scope="session")
def films():
    return [*real_films(), *dull_films()]


@pytest.fixture(scope="session")
def search(search_of, films):
    return search_of(films)


@pytest.fixture(scope="session")
def talk_to():
    return Talk


@pytest.fixture(scope="session")
def talk(search):
    return Talk(search)
