"""Filters for the log and for roles, which every template has."""

from django import template

from clubs import access, audit
from clubs.audit import undo

register = template.Library()
register.filter("sentence", audit.sentence)
register.filter("undoable", undo.is_offered)
register.filter("undo_warning", undo.warning_for)
register.filter("directs", access.is_director)
