using System;

namespace Attune.Interop
{
    /// <summary>Something that a world keeps for its C# owner, and frees with itself if the owner does not.</summary>
    internal struct OwnedHandle
    {
        internal readonly HateWorld World;
        private readonly string ownerName;
        private ulong handle;

        internal OwnedHandle(HateWorld world, ulong handle, string ownerName)
        {
            World = world;
            this.handle = handle;
            this.ownerName = ownerName;
        }

        internal ulong Handle => handle != 0 ? handle : throw new ObjectDisposedException(ownerName);

        /// <summary>It does nothing the second time, or once the world is gone. A hook may not call it.</summary>
        internal void Release(Func<ulong, ulong, int> destroy)
        {
            ulong released = handle;
            if (released == 0) return;
            handle = 0;
            int status = destroy(World.Handle, released);
            if (status == Native.ATTUNE_ERROR_IN_HOOK) handle = released;
            bool worldIsGone = status == Native.ATTUNE_ERROR_INVALID_WORLD || status == Native.ATTUNE_ERROR_PANIC;
            if (!worldIsGone) World.Check(status);
        }
    }
}
