<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-life-pattern">
    <comment>Life pattern</comment>
    <sub-class-of type="text/plain"/>
    <icon name="ninefold"/>
    <glob pattern="*.rle"/>
    <glob pattern="*.cells"/>
    <glob pattern="*.lif"/>
    <glob pattern="*.life"/>
    <glob pattern="*.mc"/>
    <glob pattern="*.mcl"/>
  </mime-type>
</mime-info>
