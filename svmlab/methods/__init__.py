"""The SVM's relatives: the perceptron, regression, kernel ridge and kernel PCA."""
