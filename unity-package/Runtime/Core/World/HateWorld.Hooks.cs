using System;
using Attune.Interop;

namespace Attune
{
    // A hook runs inside the write and may read the world. Its own writes happen right after that one. If it throws,
    // the write goes ahead with the value that the hook was given, and then the exception is thrown.
    public sealed unsafe partial class HateWorld
    {
        private Action<string> logger;

        internal PreChangeHook PreChange { get; private set; }

        internal MagnitudeHook Magnitude { get; private set; }

        internal JobQueue Jobs { get; private set; }

        /// <summary>
        /// Null removes the hook. Unless <paramref name="everyActor"/>, it sees only those given to
        /// <see cref="SetHooked"/>.
        /// </summary>
        public void SetPreChangeHook(PreChangeHook hook, bool everyActor = true)
        {
            IntPtr callback = hook == null ? IntPtr.Zero : Callbacks.PreChange;
            Check(Native.attune_world_set_pre_change_hook(handle, callback, null, Arguments.Flag(everyActor)));
            PreChange = hook;
        }

        public void SetHooked(ulong actor, bool hooked) =>
            Check(Native.attune_actor_set_hooked(handle, actor, Arguments.Flag(hooked)));

        /// <summary>The hook is asked only about definitions that opt in. Null removes it.</summary>
        public void SetMagnitudeHook(MagnitudeHook hook)
        {
            Check(Native.attune_world_set_magnitude_hook(
                handle, hook == null ? IntPtr.Zero : Callbacks.Magnitude, null));
            Magnitude = hook;
        }

        /// <summary>Receives the world's warnings. Null removes it.</summary>
        public void SetLogger(Action<string> log)
        {
            Check(Native.attune_world_set_log_callback(
                handle, log == null ? IntPtr.Zero : Callbacks.Log, (void*)Serial));
            logger = log;
        }

        /// <summary>
        /// Runs large passes on the host's threads, <paramref name="threads"/> at a time with the caller's included.
        /// Null returns them to the library's own.
        /// </summary>
        public void SetJobScheduler(JobScheduler scheduler, int threads)
        {
            IntPtr callback = scheduler == null ? IntPtr.Zero : Callbacks.ParallelFor;
            uint atOnce = Arguments.NotNegative(threads, nameof(threads));
            Check(Native.attune_world_set_job_system(handle, callback, (void*)Serial, atOnce));
            Jobs = new JobQueue(scheduler, threads);
        }

        internal void Log(string message) => logger?.Invoke(message);
    }
}
