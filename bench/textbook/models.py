from django.db import models


class Move(models.Model):
    attempt = models.IntegerField()
    n = models.IntegerField()
    move = models.CharField(max_length=20)
