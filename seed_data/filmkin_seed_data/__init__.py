"""The starter library: model-written film facts and sample reviews, a folder for each era."""
