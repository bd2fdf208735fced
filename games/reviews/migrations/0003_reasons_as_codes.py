from typing import Any

from django.db import migrations, models

CODES = {
    "That emptied a column, and an empty column never takes a card again.": "column_closed",
    "That covered a card on the waste that you could still have played.": "waste_covered",
    "That filled your last empty space.": "last_space_filled",
    "The last card has to be a King, and none is left at the bottom of a pile.": "no_king_to_end",
    "The last card has to be an Ace or a King, and none is left at the bottom of a pile.": (
        "no_ace_or_king_to_end"
    ),
}


def store_codes(apps: Any, schema_editor: Any) -> None:
    reviews = apps.get_model("reviews", "Review").objects.using(schema_editor.connection.alias)
    for review in reviews.filter(summary__then="lost").iterator():
        if sentence := review.summary["reason"]:
            # Any other sentence is about the last card of a game that a site has added.
            reason = {"code": CODES.get(sentence, "no_card_to_end"), "values": {}}
            reviews.filter(pk=review.pk).update(summary=review.summary | {"reason": reason})


class Migration(migrations.Migration):

    dependencies = [
        ('reviews', '0002_turns'),
    ]

    operations = [
        migrations.AddField(
            model_name='review',
            name='solver_version',
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
        migrations.RunPython(store_codes),
    ]
