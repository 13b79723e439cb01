<?xml version="1.0" encoding="UTF-8"?>
<!-- With any binding, the window manager holds each click and passes it on later, when a test may have looked already. -->
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <mouse/>
  <keyboard/>
</openbox_config>
