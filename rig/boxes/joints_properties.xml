<!-- The softer of the makers' two gains for the STS3215. -->
<default><position kp="17.8" kv="0"/></default>
