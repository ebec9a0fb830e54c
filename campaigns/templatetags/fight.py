"""What the fight's templates need."""

from django import template

register = template.Library()


@register.simple_tag
def hit_amounts() -> list[int]:
    """Returns the amounts that take one tap. Any other is typed on the number pad."""
    return [*range(1, 31), 35, 40, 45, 50]
