"""The words with which reviews name a film's aspects, and praise or pan them. The lists are model-written."""

from filmkin_core.text.english import word_set

ASPECTS = {
    "story": word_set(
        "story storyline storylines storytelling plot plots plotting plotline narrative premise subplots"
    ),
    "acting": word_set("acting acted performance performances cast casting actor actors actress actresses ensemble"),
    "characters": word_set("characters characterisation characterization characterisations characterizations"),
    "writing": word_set("script screenplay dialogue dialogues dialog writing scripted"),
    "direction": word_set("direction directing"),
    "visuals": word_set(
        """visuals visual visually cinematography photography photographed camerawork imagery images lighting scenery
        animation colours colors compositions framing"""
    ),
    "effects": word_set("effects cgi vfx fx sfx prosthetics"),
    "design": word_set("costumes costume makeup wardrobe"),
    "music": word_set("music score soundtrack soundtracks songs"),
    "pace": word_set("pace paced pacing editing runtime"),
    "humour": word_set("humour humor jokes gags laughs slapstick wit"),
    "action": word_set("action stunts fights choreography chases"),
    "suspense": word_set("suspense tension scares thrills"),
    "atmosphere": word_set("atmosphere ambience"),
    "ending": word_set("ending finale climax"),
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
    "story": word_set("true toy love life short back side real his her their my your"),
    "acting": word_set("was is are were been start starts started stop keeps"),
    "actor": word_set("best supporting favourite favorite an"),
    "actress": word_set("best supporting favourite favorite an"),
    "cast": word_set("to shadows"),
    "writing": word_set("am im was is are were been before after while of my by"),
    "direction": word_set("right wrong new different one another any every that this which what opposite same other"),
    "effects": word_set("side after sound ill lasting"),
    "score": word_set("my imdb high low higher lower final overall average this to i big last"),
    "action": word_set("live take takes taking into in an their his her"),
    "fights": word_set("he she who and"),
    "laughs": word_set("he she who"),
    "plotting": word_set("is are was were"),
    "performances": word_set("musical live"),
    "ending": word_set("never"),
}
NOT_AFTER = {
    "acting": word_set("like as out"),
    "writing": word_set("this a an about reviews"),
    "effects": word_set("of on"),
    "score": word_set("out it"),
    "music": word_set("industry business video videos fans"),
    "action": word_set("movie movies film films flick flicks hero star genre thriller comedy fans adventure"),
    "fights": word_set("for back against to"),
    "funny": word_set("how thing enough"),
    "drags": word_set("him her them us you me"),
    "dragged": word_set("him her them us you me into to"),
    "scary": word_set("movie movies"),
    "ending": word_set("up"),
}

PRAISE = word_set(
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
BLAME = word_set(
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
    **{
        ("well", word): 1 for word in word_set("acted cast crafted developed directed done executed paced told written")
    },
    ("very", "well"): 1,
    **{(word, "love"): 1 for word in word_set("i we really just absolutely also")},
    **{(word, "slow"): -1 for word in word_set("too very quite rather bit painfully")},
    **{("too", word): -1 for word in word_set("long much many fast loud simple obvious complicated")},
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

# After a negation these undo it: "not only funny", "never seen such acting".
UNDOING = word_set("only just more short seen help doubt wonder")
# What follows these is a wish or an expectation, not a verdict on the film.
SUPPOSING = word_set(
    "if could would should wish wished expected expecting expect hoped hoping supposed tries trying needed"
)
LINKING = word_set("is are was were")
CONTRASTS = word_set("but although though however yet while whereas despite except because")
