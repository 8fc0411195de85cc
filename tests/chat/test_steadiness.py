import csv
from datetime import date, timedelta

import numpy as np

TEXTS = "Gorgeous imagery, and the score soars.", "A dull plot, and the acting is wooden.", "Funny and warm."
FAVOURITES = [
    [],
    ["Alien 1979"],
    ["Spirited Away", "Amélie", "Before Sunrise"],
    ["Heat 1995", "Fargo", "Chinatown", "Se7en", "Zodiac", "Goodfellas", "Casino", "Memento"],
]


def test_two_other_peoples_imports_leave_an_idle_accounts_picks(engine, talk_as, tmp_path):
    idle = [talk_as(f"idle{number}") for number in range(len(FAVOURITES))]
    for talk, titles in zip(idle, FAVOURITES, strict=True):
        for title in titles:
            talk(f"/review {title} 5 {TEXTS[0]}")
    engine.build()
    before = [set(talk.titles("/foryou")[:10]) for talk in idle]

    catalogue, random = engine.model().catalogue, np.random.default_rng(0)
    films = random.choice(len(catalogue), 150, replace=False)
    for name in "ana", "ben":
        with (tmp_path / "reviews.csv").open("w", encoding="utf-8", newline="") as file:
            rows = csv.writer(file)
            rows.writerow(["Title", "Year", "Rating", "Watched Date", "Review"])
            for days, film in enumerate(films):
                said = random.integers(2, 11) / 2, date.today() - timedelta(days), random.choice(TEXTS)
                rows.writerow([catalogue.titles[film], catalogue.year[film], *said])
        talk_as(name)(f"/import {tmp_path / 'reviews.csv'} --publish --scale 5 --yes").job.run(engine)
    engine.build()

    assert talk_as("ana").context.person in engine.model().recommender.prediction.store.pool.people
    kept = [len(old & set(talk.titles("/foryou")[:10])) for talk, old in zip(idle, before, strict=True)]
    assert min(kept) >= 9, kept
