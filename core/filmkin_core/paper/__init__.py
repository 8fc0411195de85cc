"""The method of "Pre-Recommendation Clustering and Review Based Approach for Collaborative Filtering Based Movie
Recommendation" (MECS, July 2016), a module for each of its eight steps.

The steps are plain functions of arrays. `recommender.paper` joins them into `--method paper`, and the default method
reuses steps 1, 2 and 5 to 7.
"""
