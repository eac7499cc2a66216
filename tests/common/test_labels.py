import math
import re
import string

import numpy as np
import pytest

from app.common.labels import Labels, choose_language
from app.common.numerals import Percent, number
from app.common.text import Text
from svmlab.messages import catalogue


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (80931144, "80,931,144"),
        (np.int64(-3), "−3"),
        (-0.0, "0"),
        (0.123456, "0.123"),
        (999.7, "1,000"),
        (12345.6, "12,346"),
        (0.0001, "0.0001"),
        (-2.5e-7, "−2.5×10⁻⁷"),
        (3e12, "3×10¹²"),
        (Percent(0.8412), "84.1%"),
        (Percent(1), "100%"),
        (math.inf, "∞"),
        (math.nan, "–"),
    ],
)
def test_number(value, text):
    assert number(value) == text


@pytest.mark.parametrize(
    ("asked", "browser", "language"),
    [
        ("zh", "en-GB", "zh"),
        (None, "zh-CN,zh;q=0.9,en;q=0.8", "zh"),
        (None, "fr-FR, zh;q=0.5", "zh"),
        ("xx", "de", "en"),
        (None, "", "en"),
    ],
)
def test_choice_of_language(asked, browser, language):
    assert choose_language(asked, browser) == language


def test_placeholders_plurals_and_formulas(tmp_path):
    file = tmp_path / "labels.toml"
    file.write_text("count.en = '{n} {n|point|points} in $x_{i}$, {who}'\nname.en = 'A'")
    t = Labels("en", (file,))
    assert t("count", n=1, who=Text("name")) == "1 point in $x_{i}$, A"
    assert t("count", n=2, who="{n}") == "2 points in $x_{i}$, {n}"


def test_every_library_message_is_in_both_languages():
    for key, wording in catalogue().items():
        names = [
            {name for _, name, *_ in string.Formatter().parse(wording[code])} for code in wording
        ]
        assert list(wording) == ["en", "zh"], key
        assert names[0] - {None} == names[1] - {None}, key
        assert re.search("[一-鿿]", wording["zh"]), key
