"""The SVM's relatives: several classes, probabilities, regression, kernel PCA, the perceptron."""
