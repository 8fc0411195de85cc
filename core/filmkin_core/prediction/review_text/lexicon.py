"""What is known of reviewers' words before any review is read, so that small libraries work too. Model-written."""

from filmkin_core.text.english import GRAMMAR, WIDE_NEGATIONS
from filmkin_core.text.words import words

# Whatever shows that a writer cares for a topic: "gorgeous" and "villain" do. The aspects of text/opinion_words.py
# share these names, but hold only the words that a verdict can be about.
TOPICS = {
    "visuals": """visual visually imagery image gorgeous stunning cinematography cinematographer photography
        photographed camera camerawork shot frame framing composition lighting colour color colourful colorful palette
        scenery landscape vista lush sumptuous ravishing painterly luminous breathtaking aesthetic lens widescreen""",
    "design": "design costume decor makeup wardrobe architecture worldbuilding props animation animated handdrawn",
    "music": "music musical score soundtrack song composer melody sound orchestra jazz singing tune synth",
    "acting": """acting actor actress performance performer cast casting portrayal portray role ensemble chemistry
        charisma charismatic miscast overacting""",
    "story": """plot story storyline storytelling narrative twist ending premise subplot climax reveal predictable
        convoluted contrived logic structure payoff setup resolution""",
    "writing": "script screenplay dialogue dialog writing written writer quotable monologue banter screenwriter",
    "characters": "character characterisation characterization protagonist villain hero heroine arc motivation",
    "pace": "pace pacing slow drag overlong runtime brisk tight bloated editing edited sluggish meander plodding",
    "humour": "funny hilarious comedy comic comedic joke gag laugh laughter humour humor wit witty slapstick farce",
    "emotion": """emotion emotional moving cried cry tears wept heartbreaking heartfelt heartwarming touching tender
        poignant sad grief sentimental melancholy bittersweet sob""",
    "scares": "scary scare terrifying terror horror creepy frightening dread nightmare eerie unsettling gore",
    "suspense": "tense tension suspense suspenseful gripping thriller taut paranoia riveting nailbiting",
    "action": "action fight stunt chase explosion battle choreography shootout adrenaline spectacle combat",
    "effects": "effects cgi vfx practical prosthetics animatronic miniature puppetry",
    "ideas": """theme idea philosophy philosophical meaning metaphor allegory symbolism existential profound
        subtext moral morality ambiguity intellectual""",
    "politics": "politics political society social racism feminist capitalism propaganda satire ideology gender",
    "romance": "romance romantic lovers longing yearning swoon kiss passion sexy",
    "atmosphere": "atmosphere atmospheric mood moody dreamlike hypnotic haunting surreal immersive vibe",
    "direction": "director direction directing filmmaker filmmaking auteur craft staging",
    "adaptation": "book novel adaptation faithful remake sequel franchise prequel reboot",
    "realism": "realistic realism authentic accurate accuracy historical history documentary believable",
}

# How far a word moves a one-line review from the usual rating, in stars. These judge a whole film, where
# PRAISE and BLAME judge one aspect: a "tight" script or "thin" plot tells little of the stars.
POLARITY = {
    1.5: """masterpiece masterful perfect perfection flawless brilliant superb magnificent outstanding extraordinary
        phenomenal sublime amazing incredible wonderful fantastic excellent favourite favorite loved adored stunning
        breathtaking unforgettable greatest best exquisite marvellous marvelous spectacular triumph terrific awesome""",
    0.8: """great beautiful gorgeous gripping hilarious delightful delight enjoyed enjoyable fun charming clever
        compelling powerful moving riveting thrilling impressive gem recommend lovely engrossing captivating superbly
        touching witty memorable classic joy entertaining smart""",
    0.4: "good liked solid nice funny worth strong",
    -0.7: "okay ok fine average decent meh uneven overlong slow predictable flawed passable middling",
    -1.5: """bad boring bored dull tedious bland forgettable mediocre disappointing disappointed overrated weak flat
        mess messy lazy pointless silly annoying shallow clumsy lifeless unfunny pretentious poor fails disliked slog
        tiresome hollow wooden incoherent nonsense bloated contrived stupid lame""",
    -2.5: """awful terrible horrible worst dreadful atrocious abysmal garbage trash rubbish unwatchable hated waste
        insufferable unbearable disaster crap sucks appalling""",
}

KNOWN_WORDS = " ".join(words(" ".join([*sorted(WIDE_NEGATIONS | GRAMMAR), *TOPICS.values(), *POLARITY.values()])))
