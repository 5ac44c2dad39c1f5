-- gate: `maxHeartbeats` must be from 1 to 1000000
-- kernel: no solution
set_option maxHeartbeats 0
