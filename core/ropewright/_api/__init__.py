"""What the editor takes from the engine beside its public interface. These names may change in any release."""
