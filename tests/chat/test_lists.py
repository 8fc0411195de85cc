import json


def test_lists_are_shown_in_order_to_their_owner_alone(ana, talk_as, engine, tmp_path):
    assert "no lists" in ana("/lists").message
    films = [{"title": "Jaws", "year": 1975, "note": "[b]First"}, {"title": "Alien", "year": 1979}]
    lists = [{"name": "Cold films", "films": films}, {"name": "Cold nights", "films": films[1:]}]
    (tmp_path / "in.json").write_text(json.dumps({"format": 2, "films": [], "lists": lists}))
    ana(f"/import {tmp_path / 'in.json'}").job.run(engine)
    offers = ana("/lists").blocks[0].offers
    assert [(offer.message, offer.hint) for offer in offers] == [
        ("/list Cold films", "2 films"),
        ("/list Cold nights", "1 film"),
    ]
    assert [(film.title, film.why) for film in ana("/list cold FILMS").films] == [("Jaws", "[b]First"), ("Alien", "")]
    assert ana.titles("/list nights") == ["Alien"]
    assert "fits 2" in ana.refused("/list cold")
    assert "no list called" in ana.refused("/list warm")
    assert "no lists" in talk_as("ben")("/list Cold films").message


def test_import_takes_a_profile_with_a_space(ana, engine, tmp_path):
    rows = "".join(
        f"{name},2024-01-01 20:00:00,02:00:00,{title}\n" for name, title in (("Ana B", "Jaws"), ("Cy", "Up"))
    )
    (tmp_path / "activity.csv").write_text(f"Profile Name,Start Time,Duration,Title\n{rows}")
    ana(f'/import {tmp_path / "activity.csv"} --profile "Ana B"').job.run(engine)
    assert ana.titles("/seen") == ["Jaws"]
