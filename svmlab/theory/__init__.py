"""How many examples are enough? Learning curves of kernel regression, predicted and simulated.

The theory is that of Canatar, Bordelon and Pehlevan (Nature Communications, 2021).
docs/theory.md has the conventions.
"""

from svmlab import moved
from svmlab.theory.curve import LearningCurve, learning_curve
from svmlab.theory.dataset import (
    DataSpectrum,
    DigitProblem,
    cumulative_power,
    data_spectrum,
    digit_map,
    digit_spectrum,
)
from svmlab.theory.experiment import (
    Agreement,
    LearningProblem,
    Measurement,
    agreement,
    log_slope,
    peaks,
    sample_sizes,
    simulate,
)
from svmlab.theory.harmonics import PowerLaw, SphereSpectrum, rbf_of_width, sphere_spectrum
from svmlab.theory.modes import ModeProblem
from svmlab.theory.sphere import SphereProblem, Stage
from svmlab.theory.waves import WaveFits, wave_fits
from svmlab.theory.white import WhiteProblem, phase_boundary, rising_boundary

__all__ = [
    "Agreement",
    "DataSpectrum",
    "DigitProblem",
    "LearningCurve",
    "LearningProblem",
    "Measurement",
    "ModeProblem",
    "PowerLaw",
    "SphereProblem",
    "SphereSpectrum",
    "Stage",
    "WaveFits",
    "WhiteProblem",
    "agreement",
    "cumulative_power",
    "data_spectrum",
    "digit_map",
    "digit_spectrum",
    "learning_curve",
    "log_slope",
    "peaks",
    "phase_boundary",
    "rbf_of_width",
    "rising_boundary",
    "sample_sizes",
    "simulate",
    "sphere_spectrum",
    "wave_fits",
]

moved.keep_old_names(__name__)
