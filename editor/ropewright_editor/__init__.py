"""The Ropewright application. Its only public interface is the `ropewright` command: nothing here is API."""
