"""The record that each job leaves in the user's state folder. `records` reads it back."""

from hadoopy.history.recording import Recorder, recorder

__all__ = ["Recorder", "recorder"]
