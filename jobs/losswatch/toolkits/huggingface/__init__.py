"""The Trainer of Hugging Face transformers, 4.x and 5.x."""
