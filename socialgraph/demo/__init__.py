"""The provider simulator and the invented data of the demo."""
