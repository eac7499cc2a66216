import numpy as np
import pytest
from sklearn.decomposition import KernelPCA

from svmlab.datasets.digits import PIXELS, DigitSet
from svmlab.errors import InputError, NotAKernelError
from svmlab.kernels.neural import NTK
from svmlab.theory import (
    DigitProblem,
    agreement,
    data_spectrum,
    digit_map,
    digit_spectrum,
    peaks,
    rbf_of_width,
    simulate,
)

GAUSSIAN = rbf_of_width(0.1, PIXELS)
PLAIN, SHIFTED = (DigitSet(range(10), 100, shift, centred=True) for shift in (0, 6))
SIZES = np.arange(301)


@pytest.mark.parametrize(
    ("digits", "captured", "errors", "tolerance"),
    [((0, 1), 0.959, [0.0778, 0.0121], 0.45), ((8, 9), 0.651, [0.2755, 0.0753], 0.15)],
)
def test_pairs_of_digits_match_their_simulation(digits, captured, errors, tolerance):
    problem = DigitProblem(DigitSet(digits), NTK())
    spectrum = digit_spectrum(problem.data, problem.kernel)
    assert spectrum.cumulative_power[1] == pytest.approx(captured, abs=1e-3)
    assert problem.theory([10, 100], spectrum).error == pytest.approx(errors, abs=1e-4)
    dots = [simulate(problem, P, 50) for P in (2, 5, 10, 20, 50, 100)]
    assert agreement(dots, problem.theory, trusted_only=False).worst < tolerance


def test_0_and_1_are_learnt_faster_than_8_and_9():
    easy, hard = (DigitProblem(DigitSet(digits), NTK()) for digits in ((0, 1), (8, 9)))
    assert (easy.theory(SIZES[2:]).error < hard.theory(SIZES[2:]).error).all()
    assert all(simulate(easy, P).error < simulate(hard, P).error / 2 for P in (10, 100))


@pytest.mark.parametrize("data", [PLAIN, SHIFTED], ids=["plain", "shifted"])
@pytest.mark.parametrize("noise", [0, 0.5])
def test_ten_digits_match_their_simulation(data, noise):
    problem = DigitProblem(data, GAUSSIAN, ridge=0.01, noise=noise)
    for P in 10, 82, 300:
        dot, curve = simulate(problem, P), problem.theory(P)
        expected = curve.error, curve.bias, curve.variance
        assert (dot.error, dot.bias, dot.variance) == pytest.approx(expected, rel=0.1)


def test_noisy_labels_make_a_peak_through_variance_alone():
    clean, noisy = (
        DigitProblem(PLAIN, GAUSSIAN, ridge=0.01, noise=s).theory(SIZES) for s in (0, 0.5)
    )
    assert peaks(SIZES, noisy.error, start=5).tolist() == [83]
    assert noisy.error[[11, 83, 300]] == pytest.approx([2.33, 2.86, 2.31], abs=0.01)
    assert len(peaks(SIZES, clean.error, start=5)) == 0
    assert (np.diff(noisy.bias) < 0).all()


def test_shifting_spoils_the_alignment():
    captured = [digit_spectrum(data, GAUSSIAN).cumulative_power[9] for data in (PLAIN, SHIFTED)]
    assert captured == pytest.approx([0.43, 0.11], abs=0.02)


def test_images_labels_and_samples_line_up():
    data = DigitSet((7, 2), 4, shift=3)
    assert data.labels().tolist() == [7] * 4 + [2] * 4
    assert data.targets().argmax(axis=1).tolist() == [0] * 4 + [1] * 4
    np.testing.assert_array_equal(data.sheet(2)[28:, 28:], data.images()[5])
    assert len(DigitSet((3, 9)).points()) == 1000


def test_the_map_is_kernel_pca():
    data = DigitSet(each=30)
    expected = KernelPCA(2, kernel="precomputed").fit_transform(NTK()(data.points()))
    np.testing.assert_allclose(np.abs(digit_map(data, NTK())), np.abs(expected), atol=1e-8)


def test_coinciding_points_give_a_zero_eigenvalue_with_unlearnable_power():
    spectrum = data_spectrum(np.ones((2, 2)), [1, 3])
    assert spectrum.eigenvalues.tolist() == [pytest.approx(1), 0]
    assert spectrum.power == pytest.approx([4, 1])


def test_no_examples_and_all_of_them():
    problem = DigitProblem(DigitSet(each=10), NTK())
    assert [simulate(problem, P).error for P in (0, 20)] == pytest.approx([1, 0])
    assert problem.theory([0, 20]).error == pytest.approx([1, 0])


@pytest.mark.parametrize(
    ("call", "key"),
    [
        (lambda: data_spectrum(np.ones((2, 3)), [1, 2]), "spectrum_gram_shape"),
        (lambda: data_spectrum([[1, 0], [1, 1]], [1, 2]), "spectrum_gram_shape"),
        (lambda: data_spectrum(np.eye(2), [1, 2, 3]), "one_target_each"),
        (lambda: data_spectrum(np.eye(2), [1, np.nan]), "not_finite"),
        (lambda: DigitSet((3, 3)), "digits_must_differ"),
        (lambda: DigitSet((3, 10)), "expected_at_most"),
        (lambda: simulate(DigitProblem(DigitSet(each=5), NTK()), 11), "expected_at_most"),
    ],
)
def test_bad_input_names_its_cause(call, key):
    with pytest.raises(InputError) as caught:
        call()
    assert caught.value.key == key


def test_an_indefinite_matrix_is_not_a_kernel():
    with pytest.raises(NotAKernelError):
        data_spectrum([[0, 1], [1, 0]], [1, 2])
