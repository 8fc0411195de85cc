"""The third term of a prediction: kin, who are nearest neighbours by what they write."""
