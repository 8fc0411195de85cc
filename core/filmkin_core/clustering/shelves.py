"""The shelves of a video shop. A film of several genres stands on the first shelf that takes one of them."""

import numpy as np

from filmkin_core.catalogue import Catalogue

SHELVES = {  # from the genres that define a film to those that merely colour it
    "Documentaries": ("Documentary",),
    "Animation": ("Animation",),
    "Horror": ("Horror",),
    "Westerns": ("Western",),
    "Science fiction": ("Sci-Fi",),
    "Family": ("Family",),
    "Fantasy": ("Fantasy",),
    "Music and musicals": ("Music", "Musical"),
    "War": ("War",),
    "Sport": ("Sport",),
    "Comedy": ("Comedy",),
    "Crime": ("Crime", "Film Noir"),
    "Action and adventure": ("Action", "Adventure"),
    "History and true stories": ("History", "Biography"),
    "Thrillers and mysteries": ("Thriller", "Mystery"),
    "Romance": ("Romance",),
    "Drama": ("Drama",),
}


def fitting_shelves(catalogue: Catalogue) -> np.ndarray:
    """Films × shelves: whether the shelf takes any of the film's genres."""
    takes = [[name in genres for genres in SHELVES.values()] for name in catalogue.genres.names]
    return catalogue.genres.films @ np.array(takes, np.float32).reshape(-1, len(SHELVES)) > 0
