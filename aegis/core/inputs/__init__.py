"""Generates and shrinks inputs for a signature, guided by a precondition."""

from aegis.core.inputs.bounds import Bounds, Interval
from aegis.core.inputs.breaking import outside
from aegis.core.inputs.domain import whole_domain
from aegis.core.inputs.generate import edges, within
from aegis.core.inputs.places import EACH, Place
from aegis.core.inputs.shrinking import shrink, smaller

__all__ = ["EACH", "Bounds", "Interval", "Place", "edges", "outside", "shrink", "smaller", "whole_domain", "within"]
