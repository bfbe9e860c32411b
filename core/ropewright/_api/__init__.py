"""The names that the editor takes from the engine beside its public interface. They may change in any release."""
