"""The English word-sense model, learnt from SemCor."""
