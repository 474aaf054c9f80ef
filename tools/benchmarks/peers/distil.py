"""Makes a static embedding model of the shape of SemHash's default. Arguments: MODEL FOLDER"""
import sys

from model2vec.distill import distill

name, folder = sys.argv[1:]
distill(model_name=name, pca_dims=256, device="cpu").save_pretrained(folder)
print("{}")
