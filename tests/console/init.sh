#!/tools/busybox sh
# shellcheck shell=dash
# The guest's first process. The host's libraries and sward are shared with it, to be read only.
# The user pi gets a shell on two virtual terminals, and root gets one on the serial port.
export PATH=/tools
/tools/busybox --install -s /tools
mkdir -p /dev /proc /sys /tmp /etc /usr /opt/sward/build /home/pi
mount -t devtmpfs none /dev
mount -t proc none /proc
mount -t sysfs none /sys
mount -t debugfs none /sys/kernel/debug
while read -r module; do
    insmod "/modules/$module"
done </modules/order

share() { mount -t 9p -o "trans=virtio,msize=512000,$3" "$1" "$2"; }
share usr /usr ro,cache=loose
share build /opt/sward/build ro,cache=loose
for folder in assets shaders; do
    mkdir "/opt/sward/$folder"
    share "$folder" "/opt/sward/$folder" ro,cache=loose
done
share home /home/pi cache=none
ln -s usr/lib usr/lib64 /

# What udev and login would do.
printf 'root:x:0:0::/:/tools/sh\npi:x:1000:1000::/home/pi:/tools/sh\n' >/etc/passwd
printf 'pi:x:1000:\nvideo:x:44:pi\ninput:x:104:pi\n' >/etc/group
chgrp video /dev/dri/*
chgrp input /dev/input/*
chmod 660 /dev/dri/* /dev/input/*
chmod 666 /dev/null /dev/tty
chmod 1777 /tmp
export PATH=/tools:/opt/sward/build XDG_CACHE_HOME=/tmp/cache XDG_STATE_HOME=/tmp/state
export XDG_RUNTIME_DIR=/tmp GALLIVM_PERF=nopt SWARD_CONTROLS=/tmp/controls PS1='$ '
chown pi /home/pi
cd /home/pi || exit
for terminal in tty1 tty2; do
    chown pi "/dev/$terminal"
    setsid -c /usr/bin/env --default-signal su pi <>"/dev/$terminal" >&0 2>&0 &
done

stty raw -echo
echo ready
while read -r command; do
    (eval "$command") </dev/null 2>&1
    echo "status $?"
done
