MONTH_DAY_FORMAT = "n月j日"  # Django would write 01月4日.
