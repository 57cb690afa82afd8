"""`java.text`."""

from hadoopy.java.exports import lazy_exports

__all__, __getattr__ = lazy_exports(
    __name__,
    {
        ".date_format": "DateFormat DateFormatSymbols SimpleDateFormat",
        ".formats": "Format MessageFormat Normalizer ParseException ParsePosition",
        ".number_format": "DecimalFormat DecimalFormatSymbols NumberFormat",
    },
)
