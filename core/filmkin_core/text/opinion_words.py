"""The words with which reviews name a film's aspects, and praise or pan them. The lists are model-written."""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


ASPECTS = {
    "story": _set("story storyline storylines storytelling plot plots plotting plotline narrative premise subplots"),
    "acting": _set("acting acted performance performances cast casting actor actors actress actresses ensemble"),
    "characters": _set("characters characterisation characterization characterisations characterizations"),
    "writing": _set("script screenplay dialogue dialogues dialog writing scripted"),
    "direction": _set("direction directing"),
    "visuals": _set(
        """visuals visual visually cinematography photography photographed camerawork imagery images lighting scenery
        animation colours colors compositions framing"""
    ),
    "effects": _set("effects cgi vfx fx sfx prosthetics"),
    "design": _set("costumes costume makeup wardrobe"),
    "music": _set("music score soundtrack soundtracks songs"),
    "pace": _set("pace paced pacing editing runtime"),
    "humour": _set("humour humor jokes gags laughs slapstick wit"),
    "action": _set("action stunts fights choreography chases"),
    "suspense": _set("suspense tension scares thrills"),
    "atmosphere": _set("atmosphere ambience"),
    "ending": _set("ending finale climax"),
}

# Words that name an aspect and judge it at once.
VERDICTS = {
    word: (aspect, verdict)
    for aspect, verdict, words in [
        ("acting", -1, "miscast overacting overacted overacts"),
        ("pace", -1, "overlong drags dragged plodding sluggish"),
        ("humour", 1, "funny funnier funniest hilarious witty humorous"),
        ("humour", -1, "unfunny"),
        ("suspense", 1, "suspenseful scary scariest"),
        ("atmosphere", 1, "atmospheric"),
    ]
    for word in words.split()
}

# Pairs of words that name an aspect.
PAIRS = {
    ("camera", "work"): "visuals",
    ("character", "development"): "characters",
    ("production", "design"): "design",
    ("set", "design"): "design",
    ("art", "direction"): "design",
    ("the", "sets"): "design",
    ("well", "directed"): "direction",
    ("well", "written"): "writing",
    ("poorly", "written"): "writing",
    ("badly", "written"): "writing",
    ("too", "slow"): "pace",
    ("very", "slow"): "pace",
    ("too", "long"): "pace",
    ("running", "time"): "pace",
    ("visual", "effects"): "effects",
    ("fight", "scenes"): "action",
}

# With these before or after it, an aspect's word means something else: "true story", "action movie".
NOT_BEFORE = {
    "story": _set("true toy love life short back side real his her their my your"),
    "acting": _set("was is are were been start starts started stop keeps"),
    "actor": _set("best supporting favourite favorite an"),
    "actress": _set("best supporting favourite favorite an"),
    "cast": _set("to shadows"),
    "writing": _set("am im was is are were been before after while of my by"),
    "direction": _set("right wrong new different one another any every that this which what opposite same other"),
    "effects": _set("side after sound ill lasting"),
    "score": _set("my imdb high low higher lower final overall average this to i big last"),
    "action": _set("live take takes taking into in an their his her"),
    "fights": _set("he she who and"),
    "laughs": _set("he she who"),
    "plotting": _set("is are was were"),
    "performances": _set("musical live"),
    "ending": _set("never"),
}
NOT_AFTER = {
    "acting": _set("like as out"),
    "writing": _set("this a an about reviews"),
    "effects": _set("of on"),
    "score": _set("out it"),
    "music": _set("industry business video videos fans"),
    "action": _set("movie movies film films flick flicks hero star genre thriller comedy fans adventure"),
    "fights": _set("for back against to"),
    "funny": _set("how thing enough"),
    "drags": _set("him her them us you me"),
    "dragged": _set("him her them us you me into to"),
    "scary": _set("movie movies"),
    "ending": _set("up"),
}

PRAISE = _set(
    """absorbing accomplished admirable adore adored amazing amazingly assured astonishing astounding authentic
    awesome beautiful beautifully believable best breathtaking brilliance brilliant brilliantly brisk captivating
    catchy charismatic charming clever cleverly commanding compelling convincing creative crisp dazzling decent deft
    delight delightful effective electric electrifying elegant engaging engrossing enjoy enjoyable enjoyed
    entertaining evocative excellent excellently exceptional exciting exhilarating expertly exquisite extraordinary
    fabulous fantastic fascinating fine finest flawless fresh fun genius glorious good gorgeous great greatest
    gripping haunting heartfelt imaginative immersive impeccable impressed impressive incredible ingenious inspired
    inspiring intelligent interesting intriguing inventive irresistible likable likeable liked loved lovely lush
    magical magnetic magnificent marvellous marvelous masterful masterfully masterpiece memorable mesmerising
    mesmerized mesmerizing moving nice nicely nuanced outstanding perfect perfection perfectly phenomenal poignant
    powerful ravishing realistic refreshing relatable remarkable rich riveting satisfying sensational sharp shine
    shines smart solid spectacular splendid spotless standout stellar striking strong stunning stunningly stylish
    sublime subtle sumptuous superb superbly talented taut terrific thoughtful thrilling tight touching tremendous
    triumph unforgettable unique vivid wonderful wonderfully"""
)
BLAME = _set(
    """abysmal aimless amateurish annoying anticlimactic appalling atrocious average awful awkward bad badly bland
    bloated bored boring cardboard cheap cheesy childish choppy cliche cliched cliches clumsy clunky confusing
    contrived convoluted corny crap cringe cringeworthy cringy derivative dire disappointed disappointing
    disappointment disjointed distracting dreadful dreary dull dumb embarrassing empty fail failed fails fake flat
    flawed flaws flimsy forced forgettable formulaic garbage generic grating hackneyed hammy hate hated holes hollow
    horrendous horrible horribly idiotic illogical implausible incoherent inconsistent intrusive irritating juvenile
    lackluster lacklustre lame laughable lazy lifeless lousy mediocre mess messy monotonous muddled nonsense
    nonsensical overblown overdone overrated overused overwritten painful pathetic pointless poor poorly predictable
    preposterous pretentious repetitive ridiculous rubbish ruin ruined ruins rushed sappy shaky shallow shoddy silly
    simplistic sloppy stale stereotypical stiff stilted stupid suck sucked sucks tedious terrible thin tiresome trite
    ugly unconvincing underdeveloped underused underwhelming underwritten uneven unimaginative uninspired
    uninteresting unlikable unlikeable unnecessary unoriginal unrealistic unsatisfying waste wasted weak weaker
    weakest wooden worse worst"""
)
# Pairs whose tone is not that of their words.
JUDGING_PAIRS = {
    **{("well", word): 1 for word in _set("acted cast crafted developed directed done executed paced told written")},
    ("very", "well"): 1,
    **{(word, "love"): 1 for word in _set("i we really just absolutely also")},
    **{(word, "slow"): -1 for word in _set("too very quite rather bit painfully")},
    **{("too", word): -1 for word in _set("long much many fast loud simple obvious complicated")},
    ("been", "better"): -1,
    ("above", "average"): 1,
    ("than", "average"): 1,
    ("top", "notch"): 1,
    ("first", "rate"): 1,
    ("spot", "on"): 1,
    ("oscar", "worthy"): 1,
    ("fast", "paced"): 1,
    ("very", "original"): 1,
    ("one", "dimensional"): -1,
    ("two", "dimensional"): -1,
    ("no", "sense"): -1,
    ("let", "down"): -1,
    ("nothing", "new"): -1,
    ("nothing", "special"): -1,
    ("non", "existent"): -1,
    ("bad", "guy"): 0,
    ("bad", "guys"): 0,
    ("good", "guy"): 0,
    ("good", "guys"): 0,
    ("at", "best"): -1,
    ("their", "best"): 0,
    ("best", "friend"): 0,
    ("great", "deal"): 0,
}

NEGATIONS = _set(
    """not no never nor neither nothing none hardly barely scarcely without lack lacks lacked lacking zero isnt wasnt
    arent werent dont doesnt didnt cant cannot couldnt wont aint hasnt havent"""
)
LACKING = _set("no zero lack lacks lacked lacking")
# After a negation these undo it: "not only funny", "never seen such acting".
UNDOING = _set("only just more short seen help doubt wonder")
# What follows these is a wish or an expectation, not a verdict on the film.
SUPPOSING = _set(
    "if could would should wish wished expected expecting expect hoped hoping supposed tries trying needed"
)
LINKING = _set("is are was were")
CONTRASTS = _set("but although though however yet while whereas despite except because")
