#!lua
-- Returns 1 if the game's last entry has this tag. It then writes, so that WAIT covers that entry.
if redis.call('HGET', KEYS[1], ARGV[1]) ~= ARGV[2] then return 0 end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
return 1
