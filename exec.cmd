@rem `npm start` uses the shell's exec, so that a signal to npm reaches the server. This stands in for it on Windows.
@%*
