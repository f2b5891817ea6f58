<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-sward-level">
    <comment>sward level</comment>
    <sub-class-of type="application/json"/>
    <icon name="sward"/>
    <glob pattern="*.sward"/>
    <magic>
      <match type="string" offset="0:16" value="&quot;format&quot;: &quot;sward&quot;"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-sward-world">
    <comment>sward voxel world</comment>
    <icon name="sward"/>
    <glob pattern="*.swvox"/>
    <magic>
      <match type="string" offset="0" value="\x89SWVOX\r\n"/>
    </magic>
  </mime-type>
</mime-info>
