import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hadoopy.java.lang import String, UnsupportedOperationException
from hadoopy.java.math import BigDecimal, BigInteger, RoundingMode
from hadoopy.java.sql import Timestamp
from hadoopy.java.text import DecimalFormat, NumberFormat, ParseException, SimpleDateFormat
from hadoopy.java.util import Calendar, Locale, TimeZone
from hadoopy.java.util.dates import civil_date, day_number
from hadoopy.java.util.regex import Pattern


def test_decimal_format_breaks_ties_by_the_exact_value():
    assert [DecimalFormat("0.00").format(number) for number in (0.125, 0.135, -0.001)] == ["0.12", "0.14", "-0.00"]
    assert DecimalFormat("#.##").format(0.5) == "0.5"
    assert NumberFormat.getInstance(Locale.GERMANY).format(1234.5) == "1.234,5"


def test_a_locale_with_no_symbols_is_refused():
    with pytest.raises(UnsupportedOperationException, match="sv_SE"):
        String.format(Locale("sv", "SE"), "%.1f", 1.5)


def test_dates_parse_leniently_unless_told_otherwise():
    dates = SimpleDateFormat("yyyy-MM-dd")
    assert dates.format(dates.parse("2021-02-30 and more")) == "2021-03-02"
    dates.setLenient(False)
    with pytest.raises(ParseException, match='Unparseable date: "2021-02-30"'):
        dates.parse("2021-02-30")


def test_a_calendar_keeps_the_hour_across_a_change_of_clocks():
    calendar = Calendar.getInstance(TimeZone.getTimeZone("America/New_York"))
    calendar.set(2021, Calendar.MARCH, 13, 12, 0, 0)
    before = calendar.getTimeInMillis()
    calendar.add(Calendar.DATE, 1)
    assert (calendar.get(Calendar.HOUR_OF_DAY), calendar.getTimeInMillis() - before) == (12, 23 * 3_600_000)


@given(st.integers(-1_000_000, 3_000_000))
def test_a_days_number_and_its_date_agree(day):
    assert day_number(*civil_date(day)) == day


def test_a_timestamp_passes_to_and_from_a_databases_row():
    moment = datetime.datetime(2021, 2, 3, 4, 5, 6, 700_800)
    assert Timestamp.adopt(moment).toString() == "2021-02-03 04:05:06.7008"
    assert Timestamp.to_python(Timestamp.adopt(moment)) == moment


def test_big_decimals_keep_their_scale():
    assert BigDecimal("1.10").multiply(BigDecimal("3")).toString() == "3.30"
    assert BigDecimal.ONE.divide(BigDecimal("3"), 2, RoundingMode.UP).toString() == "0.34"
    assert not BigDecimal("2.0").equals(BigDecimal("2.00"))
    with pytest.raises(ArithmeticError, match="Non-terminating"):
        BigDecimal.ONE.divide(BigDecimal("3"))


def test_a_big_integer_may_have_any_number_of_digits():
    assert BigInteger(BigInteger.TEN.pow(5000).toString()) == 10**5000


def test_a_matcher_counts_in_utf16_units():
    matcher = Pattern.compile(r"(?<digits>\d+)").matcher("😀 42")
    assert (matcher.find(), matcher.group("digits"), matcher.start()) == (True, "42", 3)
    assert matcher.replaceAll("<${digits}>") == "😀 <42>"
