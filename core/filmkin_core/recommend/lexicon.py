"""What is known of reviewers' words before any review is read, so that small libraries work too. Model-written."""

from filmkin_core.text.words import words

NEGATIONS = "not no never isnt wasnt arent werent doesnt didnt dont wont cant couldnt hardly barely without nor nothing"
GRAMMAR = """a an the and or but of in on at to for from by with as into about is are was were be been am it its this
    that these those there i my me we us our you your he she his her him they them their who which what when do does
    did has have had will would can so than then if s t movie film"""

TOPICS = {
    "the look": """visual visually imagery image gorgeous stunning cinematography cinematographer photography
        photographed camera camerawork shot frame framing composition lighting colour color colourful colorful palette
        scenery landscape vista lush sumptuous ravishing painterly luminous breathtaking aesthetic lens widescreen""",
    "the design": "design costume decor makeup wardrobe architecture worldbuilding props animation animated handdrawn",
    "the music": "music musical score soundtrack song composer melody sound orchestra jazz singing tune synth",
    "the acting": """acting actor actress performance performer cast casting portrayal portray role ensemble chemistry
        charisma charismatic miscast overacting""",
    "the plot": """plot story storyline storytelling narrative twist ending premise subplot climax reveal predictable
        convoluted contrived logic structure payoff setup resolution""",
    "the writing": "script screenplay dialogue dialog writing written writer quotable monologue banter screenwriter",
    "the characters": "character characterisation characterization protagonist villain hero heroine arc motivation",
    "the pace": "pace pacing slow drag overlong runtime brisk tight bloated editing edited sluggish meander plodding",
    "the humour": "funny hilarious comedy comic comedic joke gag laugh laughter humour humor wit witty slapstick farce",
    "the feeling": """emotion emotional moving cried cry tears wept heartbreaking heartfelt heartwarming touching tender
        poignant sad grief sentimental melancholy bittersweet sob""",
    "the scares": "scary scare terrifying terror horror creepy frightening dread nightmare eerie unsettling gore",
    "the suspense": "tense tension suspense suspenseful gripping thriller taut paranoia riveting nailbiting",
    "the action": "action fight stunt chase explosion battle choreography shootout adrenaline spectacle combat",
    "the effects": "effects cgi vfx practical prosthetics animatronic miniature puppetry",
    "the ideas": """theme idea philosophy philosophical meaning metaphor allegory symbolism existential profound
        subtext moral morality ambiguity intellectual""",
    "the politics": "politics political society social racism feminist capitalism propaganda satire ideology gender",
    "the romance": "romance romantic lovers longing yearning swoon kiss passion sexy",
    "the atmosphere": "atmosphere atmospheric mood moody dreamlike hypnotic haunting surreal immersive vibe",
    "the directing": "director direction directing filmmaker filmmaking auteur craft staging",
    "the source": "book novel adaptation faithful remake sequel franchise prequel reboot",
    "the realism": "realistic realism authentic accurate accuracy historical history documentary believable",
}

# How far a word moves a one-line review from the usual rating, in stars.
TONES = {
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

KNOWN_WORDS = " ".join(words(" ".join([NEGATIONS, GRAMMAR, *TOPICS.values(), *TONES.values()])))
