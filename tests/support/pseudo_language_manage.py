"""A test's site that also has the language in the file that PSEUDO_LANGUAGE names."""

import os
from pathlib import Path

from solitaire_site import settings
from tests.support.pseudo_language import CODE

settings.TRANSLATIONS[CODE] = Path(os.environ["PSEUDO_LANGUAGE"])
settings.LANGUAGES.append((CODE, "Ψευδο"))

from tests.support.shifted_manage import main  # noqa: E402

if __name__ == "__main__":
    main()
